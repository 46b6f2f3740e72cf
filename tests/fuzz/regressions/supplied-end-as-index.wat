func loop((local.get 

  