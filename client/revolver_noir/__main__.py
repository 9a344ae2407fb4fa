from revolver_noir.main import main

main()
